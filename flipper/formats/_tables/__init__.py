"""Tables. Rows are cut into batches, and any process can flip a batch without knowing of the others."""
