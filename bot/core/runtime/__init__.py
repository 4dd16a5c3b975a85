"""The machinery of one process: time, background tasks, workers, shards and the sweep."""
