package yarnscope.hadoop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/** A job's input: one file, whose blocks are placed here and which Hadoop's FileInputFormat splits. */
final class Input extends SequenceFileInputFormat<Object, Object> {
  static final long MB = 1 << 20;
  private static final int MAX_LOCATIONS = 15;

  private final Configuration conf;
  private final Map<String, String> rackOfHost;
  /** Rack by rack, in the order of the racks' first nodes. */
  private final List<String> hosts;
  private final int racks;
  private final long size;
  private final long blockSize;
  private final long seed;

  Input(Configuration conf, Map<String, String> rackOfHost, long size, long seed) {
    this.conf = conf;
    this.rackOfHost = rackOfHost;
    this.size = size;
    this.seed = seed;
    blockSize = conf.getLongBytes("dfs.blocksize", 128 * MB);
    List<String> order = rackOfHost.values().stream().distinct().toList();
    hosts = rackOfHost.keySet().stream().sorted(Comparator.comparing(host -> order.indexOf(rack(host)))).toList();
    racks = order.size();
  }

  /** The largest first, as JobSubmitter sorts them. */
  List<FileSplit> splits() throws IOException {
    return getSplits(context()).stream()
        .map(FileSplit.class::cast)
        .sorted(Comparator.comparingLong(FileSplit::getLength).reversed())
        .toList();
  }

  long splitSize() {
    return computeSplitSize(blockSize, Math.max(1, getMinSplitSize(context())), getMaxSplitSize(context()));
  }

  String rack(String host) {
    return rackOfHost.get(host);
  }

  private JobContext context() {
    return new JobContextImpl(conf, new JobID());
  }

  /** That of a text file. */
  @Override
  protected long getFormatMinSplitSize() {
    return 1;
  }

  @Override
  protected List<FileStatus> listStatus(JobContext job) {
    BlockLocation[] blocks = new BlockLocation[(int) ((size + blockSize - 1) / blockSize)];
    for (int block = 0; block < blocks.length; block++) {
      String[] replicas = place(block).toArray(String[]::new);
      blocks[block] = new BlockLocation(replicas, replicas, block * blockSize, blockSize);
    }
    FileStatus file = new FileStatus(size, false, 0, blockSize, 0, new Path("/input"));
    return size == 0 ? List.of() : List.of(new LocatedFileStatus(file, blocks));
  }

  /** After BlockPlacementPolicyDefault, for a writer outside the cluster. */
  private List<String> place(int block) {
    SplittableRandom dice = new SplittableRandom((seed << 32) + block);
    int replication = Math.min(Math.min(conf.getInt("dfs.replication", 3), MAX_LOCATIONS), hosts.size());
    List<String> chosen = new ArrayList<>();
    Predicate<String> isFree = host -> !chosen.contains(host)
        && chosen.stream().filter(inRackOf(host)).count() < (replication - 1) / racks + 2;
    while (chosen.size() < replication) {
      List<Predicate<String>> wishes = switch (chosen.size()) {
        case 1 -> List.of(inRackOf(chosen.get(0)).negate(), isFree);
        case 2 -> List.of(isFree.and(inRackOf(chosen.get(1))), isFree.and(inRackOf(chosen.get(0))), isFree);
        default -> List.of(isFree);
      };
      List<String> candidates = wishes.stream()
          .map(wish -> hosts.stream().filter(wish).toList())
          .filter(found -> !found.isEmpty())
          .findFirst()
          .orElse(List.of());
      if (candidates.isEmpty()) {
        break;
      }
      chosen.add(candidates.get((int) Long.remainderUnsigned(dice.nextLong(), candidates.size())));
    }
    return chosen;
  }

  private Predicate<String> inRackOf(String host) {
    return other -> rack(other).equals(rack(host));
  }
}
