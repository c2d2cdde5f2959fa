### MapReduce jobs.
