"""Having a model write the stories of a study, into a folder that survives a kill."""
