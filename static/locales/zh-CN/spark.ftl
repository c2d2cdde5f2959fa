### Spark jobs.
