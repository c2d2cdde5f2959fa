package yarnscope.hadoop;

import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSAssignment;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;

/** With no limit on grants per heartbeat, Capacity can repeat a refused proposal for ever. This throws instead. */
final class GuardedCapacity extends CapacityScheduler {
  private static final int ENDLESS = 100_000;

  private int proposals;

  @Override
  public void handle(SchedulerEvent event) {
    proposals = 0;
    super.handle(event);
  }

  @Override
  public void submitResourceCommitRequest(Resource cluster, CSAssignment proposal) {
    if (++proposals > ENDLESS) {
      throw new IllegalStateException("the heartbeat never ends");
    }
    super.submitResourceCommitRequest(cluster, proposal);
  }
}
