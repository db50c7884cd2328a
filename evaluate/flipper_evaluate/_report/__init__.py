"""An analysis for people to read: a verdict of a few lines, and one page of HTML."""
