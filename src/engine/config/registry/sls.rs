//! The sizes and heartbeats of Hadoop's Scheduler Load Simulator, which its traces leave out.

use super::Type::*;

rows! {
    Property, AtStart;
    NODE_MEMORY = ("yarn.sls.nm.memory.mb", Int, "10240").imported();
    NODE_VCORES = ("yarn.sls.nm.vcores", Int, "10").imported();
    TASK_MEMORY = ("yarn.sls.container.memory.mb", Int, "1024").imported();
    TASK_VCORES = ("yarn.sls.container.vcores", Int, "1").imported();
    AM_MEMORY = ("yarn.sls.am.container.memory", Int, "1024").imported();
    AM_VCORES = ("yarn.sls.am.container.vcores", Int, "1").imported();
    NODE_HEARTBEAT_INTERVAL = ("yarn.sls.nm.heartbeat.interval.ms", Long, "1000").imported();
    AM_HEARTBEAT_INTERVAL = ("yarn.sls.am.heartbeat.interval.ms", Long, "1000").imported();
}
