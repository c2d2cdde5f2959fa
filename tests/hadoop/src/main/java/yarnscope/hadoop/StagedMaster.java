package yarnscope.hadoop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;

/** The ApplicationMaster of an application's `stages`. */
final class StagedMaster extends Master {
  private record Running(Tasks group, int task) {}

  private final List<List<Tasks>> stages = new ArrayList<>();
  private final List<Tasks> byRequestId = new ArrayList<>();
  private final Map<ContainerId, Running> running = new LinkedHashMap<>();

  StagedMaster(Manager manager, Cluster cluster, Scenario.AppSpec spec, int rank) {
    super(manager, cluster, rank);
    for (List<Scenario.TasksSpec> stage : spec.stages) {
      int first = byRequestId.size();
      stage.forEach(tasks -> byRequestId.add(new Tasks(tasks, byRequestId.size(), cluster.rackOfHost)));
      stages.add(List.copyOf(byRequestId.subList(first, byRequestId.size())));
    }
  }

  @Override
  void begin(RMAppAttempt attempt) throws IOException, YarnException {
    running.values().forEach(lost -> lost.group().retry(lost.task()));
    running.clear();
    byRequestId.forEach(Tasks::askAgain);
    register(attempt);
  }

  /** Collects first and asks second, so that an ask never counts a task that is already granted. */
  @Override
  FinalApplicationStatus heartbeat(RMAppAttempt attempt) throws YarnException {
    AllocateResponse news = allocate(attempt, List.of(), List.of(), null);
    news.getCompletedContainersStatuses().forEach(this::noteEnd);
    news.getAllocatedContainers().forEach(this::startTask);
    List<ContainerId> releases = dropNewestTasks(takeReleaseCount());

    List<Tasks> stage = stages.stream().filter(s -> !s.stream().allMatch(Tasks::isDone)).findFirst().orElse(List.of());
    List<ResourceRequest> asks = stage.stream().flatMap(group -> group.changedAsks().stream()).toList();
    allocate(attempt, asks, releases, takeBlacklistChanges());
    return stage.isEmpty() ? FinalApplicationStatus.SUCCEEDED : FinalApplicationStatus.UNDEFINED;
  }

  private void noteEnd(ContainerStatus status) {
    Running ended = running.remove(status.getContainerId());
    if (ended == null) {
      return;
    }
    if (status.getExitStatus() == ContainerExitStatus.SUCCESS) {
      ended.group().finish();
    } else {
      ended.group().retry(ended.task());
    }
  }

  private void startTask(Container container) {
    Tasks group = byRequestId.get((int) container.getAllocationRequestId());
    String host = container.getNodeId().getHost();
    int task = group.start(host);
    running.put(container.getId(), new Running(group, task));
    if (group.withholdsLatest()) {
      manager.expireLater(container.getId());
    } else {
      cluster.node(host).runUntil(container.getId(), manager.agenda.now() + group.duration(task));
    }
  }

  private List<ContainerId> dropNewestTasks(int count) {
    List<ContainerId> started = count == 0 ? List.of() : new ArrayList<>(running.keySet());
    List<ContainerId> dropped = started.subList(Math.max(0, started.size() - count), started.size());
    dropped.forEach(container -> running.remove(container).group().finish());
    return dropped;
  }
}
