package yarnscope.hadoop;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.net.DNSToSwitchMapping;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterResponse;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterResponse;
import org.apache.hadoop.yarn.api.protocolrecords.impl.pb.AllocateRequestPBImpl;
import org.apache.hadoop.yarn.api.protocolrecords.impl.pb.AllocateResponsePBImpl;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.util.RackResolver;

/** Connects Hadoop's allocator to the ResourceManager on one side, and to our job on the other. */
final class MapReduceMaster extends Master {
  private final ApplicationId id;
  private final JobConf conf;
  private final MapReduceJob job;
  private final Set<String> reached;
  private Allocator allocator;

  MapReduceMaster(Manager manager, Cluster cluster, Scenario.AppSpec spec, ApplicationId id, Set<String> reached)
      throws IOException {
    super(manager, cluster, id.getId());
    this.id = id;
    this.reached = reached;
    conf = spec.mapreduce.configuration(manager.settings());
    job = new MapReduceJob(manager.agenda, cluster, spec.mapreduce, conf, id, reached);
    RackResolver.init(conf);
    Private.setStatic(RackResolver.class, "dnsToSwitchMapping", new Racks(cluster));
  }

  @Override
  void begin(RMAppAttempt attempt) {
    Allocator.Context context = new Allocator.Context(conf, id, job.view(), job::handle, manager.agenda);
    allocator = new Allocator(conf, context, new Connection(attempt), reached);
    job.begin();
    job.takeRequests().forEach(allocator::request);
  }

  /** The allocator handles no event during a heartbeat, so the job's new requests wait for its end. */
  @Override
  FinalApplicationStatus heartbeat(RMAppAttempt attempt) throws Exception {
    if (job.outcome() == FinalApplicationStatus.KILLED) {
      allocate(attempt, List.of(), List.of(), takeBlacklistChanges());
    } else {
      allocator.beat();
      job.afterHeartbeat(takeReleaseCount());
      job.takeRequests().forEach(allocator::request);
    }
    return job.outcome();
  }

  /** It copies each message, as RPC would. The ResourceManager rounds the sizes in the request that it is handed. */
  private final class Connection implements ApplicationMasterProtocol {
    private final RMAppAttempt attempt;

    Connection(RMAppAttempt attempt) {
      this.attempt = attempt;
    }

    @Override
    public RegisterApplicationMasterResponse registerApplicationMaster(RegisterApplicationMasterRequest request)
        throws IOException, YarnException {
      return register(attempt);
    }

    @Override
    public AllocateResponse allocate(AllocateRequest request) throws YarnException {
      AllocateRequest sent = new AllocateRequestPBImpl(((AllocateRequestPBImpl) request).getProto());
      AllocateResponse response =
          MapReduceMaster.this.allocate(attempt, sent.getAskList(), sent.getReleaseList(), takeBlacklistChanges());
      // Nothing is launched over RPC, and the allocator would keep these in static state.
      response.setNMTokens(List.of());
      response.setAMRMToken(null);
      response.getCompletedContainersStatuses().forEach(job::noteIfSucceeded);
      return new AllocateResponsePBImpl(((AllocateResponsePBImpl) response).getProto());
    }

    @Override
    public FinishApplicationMasterResponse finishApplicationMaster(FinishApplicationMasterRequest request) {
      throw new UnsupportedOperationException("Master unregisters for the allocator");
    }
  }

  private record Racks(Cluster cluster) implements DNSToSwitchMapping {
    @Override
    public List<String> resolve(List<String> hosts) {
      return hosts.stream().map(cluster.rackOfHost::get).toList();
    }

    @Override
    public void reloadCachedMappings() {}

    @Override
    public void reloadCachedMappings(List<String> hosts) {}
  }
}
