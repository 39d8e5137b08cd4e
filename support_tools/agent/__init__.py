"""One turn: read, gather, converse, check, compose."""
