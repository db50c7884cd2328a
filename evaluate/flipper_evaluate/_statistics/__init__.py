"""From the scores of stories to gaps, effect sizes, intervals and tests."""
