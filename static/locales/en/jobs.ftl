### What MapReduce and Spark jobs share.

job-needs-am = A MapReduce or Spark job always has an ApplicationMaster, so "am" cannot be null.
job-of-two-kinds = An application has only one of "stages", "mapreduce" and "spark".
field-not-choice = "{ $field }" is "{ $value }", and has to be one of: { $choices }.
