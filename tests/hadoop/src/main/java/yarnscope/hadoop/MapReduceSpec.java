package yarnscope.hadoop;

import com.fasterxml.jackson.databind.PropertyNamingStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** An application's `mapreduce`. Every default that Hadoop has comes from Hadoop. */
@JsonNaming(PropertyNamingStrategy.KebabCaseStrategy.class)
final class MapReduceSpec {
  public long input;
  public Long split;
  public Integer replication;
  public Integer seed;
  public Integer reduces;
  public Integer mapMemory;
  public Integer mapVcores;
  public List<Long> mapDuration = List.of();
  public Integer reduceMemory;
  public Integer reduceVcores;
  public List<Long> reduceDuration = List.of();
  public Float slowStart;
  public Float rampUp;
  public Float preemptionLimit;

  /** mapred-default.xml, then the scenario's settings, then the fields. */
  JobConf configuration(Settings settings) {
    JobConf conf = new JobConf();
    settings.properties().forEach((key, value) -> {
      if (key.matches("(mapreduce|dfs|yarn\\.app\\.mapreduce)\\..*")) {
        conf.set(key, value);
      }
    });
    if (split != null) {
      conf.setLong("dfs.blocksize", split * Input.MB);
      conf.unset(FileInputFormat.SPLIT_MINSIZE);
      conf.unset(FileInputFormat.SPLIT_MAXSIZE);
    }
    set(conf, "dfs.replication", replication);
    set(conf, MRJobConfig.NUM_REDUCES, reduces);
    set(conf, MRJobConfig.MAP_MEMORY_MB, mapMemory);
    set(conf, MRJobConfig.MAP_CPU_VCORES, mapVcores);
    set(conf, MRJobConfig.REDUCE_MEMORY_MB, reduceMemory);
    set(conf, MRJobConfig.REDUCE_CPU_VCORES, reduceVcores);
    set(conf, MRJobConfig.COMPLETED_MAPS_FOR_REDUCE_SLOWSTART, slowStart);
    set(conf, MRJobConfig.MR_AM_JOB_REDUCE_RAMPUP_UP_LIMIT, rampUp);
    set(conf, MRJobConfig.MR_AM_JOB_REDUCE_PREEMPTION_LIMIT, preemptionLimit);
    return conf;
  }

  /** The time for a whole split of this many bytes. */
  long mapDuration(int map, long splitSize) {
    return mapDuration.isEmpty() ? 20_000 * splitSize / (128 * Input.MB) : mapDuration.get(map % mapDuration.size());
  }

  long reduceDuration(int reduce) {
    return reduceDuration.isEmpty() ? 10_000 : reduceDuration.get(reduce % reduceDuration.size());
  }

  private static void set(Configuration conf, String key, Number value) {
    if (value != null) {
      conf.set(key, value.toString());
    }
  }
}
