"""Documents. A reader turns a source into `Prose`, and is imported only when it is needed."""
