package yarnscope.hadoop;

import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.hadoop.yarn.util.Clock;

/** Simulated time, and what is due when. */
final class Agenda implements Clock {
  /** The ResourceManager's start time. It is part of every id, and so of every id's hash. */
  static final long EPOCH = 1_600_000_000_000L;

  /** The order of what falls in one millisecond. */
  enum Phase { EVENT, SUBMISSION, EXPIRY, KILL, CLEAN_UP, UPDATE, MONITOR, SORT, MASTER, HEARTBEAT }

  interface Work {
    void run() throws Exception;
  }

  private record Entry(long at, Phase phase, long rank, Work work) {}

  private final PriorityQueue<Entry> due =
      new PriorityQueue<>(
          Comparator.comparingLong(Entry::at)
              .thenComparing(Entry::phase)
              .thenComparingLong(Entry::rank));
  private long now;

  long now() {
    return now;
  }

  @Override
  public long getTime() {
    return EPOCH + now;
  }

  void at(long time, Phase phase, long rank, Work work) {
    due.add(new Entry(time, phase, rank, work));
  }

  void every(long first, long period, Phase phase, long rank, Work work) {
    at(first, phase, rank, () -> {
      work.run();
      every(first + period, period, phase, rank, work);
    });
  }

  long nextTime() {
    return due.isEmpty() ? Long.MAX_VALUE : due.peek().at();
  }

  void runNext() throws Exception {
    Entry entry = due.remove();
    now = entry.at();
    entry.work().run();
  }
}
