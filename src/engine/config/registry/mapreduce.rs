//! The properties that give a MapReduce job what its entry leaves out.

use super::Type::*;

rows! {
    Property, AtStart;
    AM_MEMORY = ("yarn.app.mapreduce.am.resource.mb", Int, "1536");
    AM_VCORES = ("yarn.app.mapreduce.am.resource.cpu-vcores", Int, "1");
    MAP_MEMORY = ("mapreduce.map.memory.mb", Int, "1024");
    MAP_VCORES = ("mapreduce.map.cpu.vcores", Int, "1");
    REDUCE_MEMORY = ("mapreduce.reduce.memory.mb", Int, "1024");
    REDUCE_VCORES = ("mapreduce.reduce.cpu.vcores", Int, "1");
    REDUCES = ("mapreduce.job.reduces", Int, "1");
    SLOW_START = ("mapreduce.job.reduce.slowstart.completedmaps", Fraction, "0.05");
    RAMP_UP = ("yarn.app.mapreduce.am.job.reduce.rampup.limit", Fraction, "0.5");
    PREEMPTION_LIMIT = ("yarn.app.mapreduce.am.job.reduce.preemption.limit", Fraction, "0.5");
}
