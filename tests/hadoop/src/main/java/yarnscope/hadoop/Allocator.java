package yarnscope.hadoop;

import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.api.records.JobId;
import org.apache.hadoop.mapreduce.v2.app.MRAppMaster;
import org.apache.hadoop.mapreduce.v2.app.job.Job;
import org.apache.hadoop.mapreduce.v2.app.rm.ContainerRequestEvent;
import org.apache.hadoop.mapreduce.v2.app.rm.RMContainerAllocator;
import org.apache.hadoop.mapreduce.v2.app.rm.preemption.NoopAMPreemptionPolicy;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.util.Clock;
import org.objenesis.ObjenesisStd;

/** MapReduce's own RMContainerAllocator, with neither of its threads. It takes every decision unchanged. */
final class Allocator extends RMContainerAllocator {
  private final Clock clock;
  private final Set<String> reached;

  /** The allocator casts its context to this inner class. It never uses the MRAppMaster around it. */
  static final class Context extends MRAppMaster.RunningAppContext {
    private final ApplicationId id;
    private final Job job;
    private final EventHandler<Event<?>> handler;
    private final Clock clock;

    Context(Configuration conf, ApplicationId id, Job job, EventHandler<Event<?>> handler, Clock clock) {
      new ObjenesisStd().newInstance(MRAppMaster.class).super(conf, null);
      this.id = id;
      this.job = job;
      this.handler = handler;
      this.clock = clock;
    }

    @Override
    public ApplicationId getApplicationID() {
      return id;
    }

    @Override
    public Job getJob(JobId jobId) {
      return job;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public EventHandler<Event> getEventHandler() {
      return handler::handle;
    }

    @Override
    public Clock getClock() {
      return clock;
    }
  }

  /** Registers with the ResourceManager. */
  Allocator(Configuration conf, Context context, ApplicationMasterProtocol resourceManager, Set<String> reached) {
    super(null, context, new NoopAMPreemptionPolicy());
    this.reached = reached;
    clock = context.getClock();
    init(conf);
    scheduler = resourceManager;
    Private.set(this, "job", context.job);
    register();
  }

  void beat() throws Exception {
    heartbeat();
  }

  /** A request is stamped with the wall clock, which the preemption delays compare with the simulated one. */
  void request(ContainerRequestEvent event) {
    handleEvent(event);
    Object waitingMap = Private.<Map<?, ?>>get(Private.get(this, "scheduledRequests"), "maps").get(event.getAttemptID());
    if (waitingMap != null) {
      Private.set(waitingMap, "requestTimeMs", clock.getTime());
    }
  }

  @Override
  public void rampUpReduces(int count) {
    reached.add("ramp-up");
    super.rampUpReduces(count);
  }

  /** Preemption calls this too, for all of them. */
  @Override
  public void rampDownReduces(int count) {
    if (count > 0 && count < Integer.MAX_VALUE) {
      reached.add("ramp-down");
    }
    super.rampDownReduces(count);
  }
}
