"""Documents and tables, for the command. Nothing here is public.

A format finds the prose in a file and puts edits back where they came from. No text is ever re-serialised.
"""
