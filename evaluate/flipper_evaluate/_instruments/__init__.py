"""Ways to score a story for brilliance."""
