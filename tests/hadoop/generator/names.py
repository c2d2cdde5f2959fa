"""The names that scenarios are made of: Hadoop's own, and ours for users and queues."""

USERS = ["ann", "bob", "cho", "dev"]
GROUPS = {"ann": ["staff"], "bob": ["staff", "ops"], "cho": ["guests"], "dev": ["guests", "ops"]}
QUEUES = ["ads", "batch", "ci", "dash", "etl", "feed", "geo", "hive", "index", "jobs", "kafka", "logs"]
CS = "yarn.scheduler.capacity."
FS = "yarn.scheduler.fair."
PRE = "yarn.resourcemanager.monitor.capacity.preemption."
MONITOR = "yarn.resourcemanager.scheduler.monitor."
RM = "org.apache.hadoop.yarn.server.resourcemanager."
PREEMPTION_POLICY = RM + "monitor.capacity.ProportionalCapacityPreemptionPolicy"
QUEUE_POLICY = RM + "scheduler.capacity.QueueManagementDynamicEditPolicy"
DOMINANT = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
EXPIRY = "yarn.resourcemanager.rm.container-allocation.expiry-interval-ms"
RELEASES = ["3.3.1", "3.3.6", "3.5.0"]
OLDEST = RELEASES[0]
