### What MapReduce and Spark jobs share.

job-needs-am = MapReduce 或 Spark 作业总有 ApplicationMaster，因此 "am" 不能为 null。
job-of-two-kinds = 一个应用只能写 "stages"、"mapreduce"、"spark" 三者之一。
field-not-choice = "{ $field }" 的值是 "{ $value }"，只能是以下之一：{ $choices }。
