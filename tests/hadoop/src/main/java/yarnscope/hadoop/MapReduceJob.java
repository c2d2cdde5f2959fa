package yarnscope.hadoop;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.v2.api.records.JobId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptId;
import org.apache.hadoop.mapreduce.v2.api.records.TaskType;
import org.apache.hadoop.mapreduce.v2.app.job.Job;
import org.apache.hadoop.mapreduce.v2.app.job.TaskAttempt;
import org.apache.hadoop.mapreduce.v2.app.job.event.JobEventType;
import org.apache.hadoop.mapreduce.v2.app.job.event.JobUpdatedNodesEvent;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskAttemptContainerAssignedEvent;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskAttemptEvent;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskAttemptEventType;
import org.apache.hadoop.mapreduce.v2.app.job.event.TaskAttemptKillEvent;
import org.apache.hadoop.mapreduce.v2.app.rm.ContainerRequestEvent;
import org.apache.hadoop.mapreduce.v2.app.rm.RMContainerAllocator;
import org.apache.hadoop.mapreduce.v2.util.MRBuilderUtils;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.event.Event;

/** Stands in for JobImpl and its tasks: it launches what the allocator assigns, and asks again for what is killed. */
final class MapReduceJob {
  private static final class Task {
    TaskType type;
    int number;
    long duration;
    String[] hosts = {};
    int attempts;
    /** Of its latest attempt. */
    Container container;
    boolean waitsForMaps;
    boolean isDone;
    boolean isRerun;
  }

  private final Agenda agenda;
  private final Cluster cluster;
  private final JobConf conf;
  private final JobId id;
  private final Input input;
  private final Set<String> reached;
  private final List<Task> maps = new ArrayList<>();
  private final List<Task> reduces = new ArrayList<>();
  private final List<Task> toRequest = new ArrayList<>();
  /** In the order started. */
  private final Map<TaskAttemptId, Task> running = new LinkedHashMap<>();
  /** A reducer that started later has made less progress. */
  private final Map<TaskAttemptId, Float> progress = new LinkedHashMap<>();
  private boolean isKilled;

  MapReduceJob(Agenda agenda, Cluster cluster, MapReduceSpec spec, JobConf conf, ApplicationId app, Set<String> reached)
      throws IOException {
    this.agenda = agenda;
    this.cluster = cluster;
    this.conf = conf;
    this.reached = reached;
    id = MRBuilderUtils.newJobId(app, app.getId());
    // Applications are made before any event, so these are the nodes that the scenario starts with.
    Map<String, String> nodes = new LinkedHashMap<>(cluster.rackOfHost);
    input = new Input(conf, nodes, spec.input * Input.MB, spec.seed == null ? app.getId() : spec.seed);
    long splitSize = input.splitSize();
    for (FileSplit split : input.splits()) {
      long duration = Math.multiplyExact(spec.mapDuration(maps.size(), splitSize), split.getLength()) / splitSize;
      add(maps, TaskType.MAP, duration).hosts = split.getLocations();
    }
    while (reduces.size() < conf.getNumReduceTasks()) {
      add(reduces, TaskType.REDUCE, spec.reduceDuration(reduces.size()));
    }
  }

  private static Task add(List<Task> tasks, TaskType type, long duration) {
    Task task = new Task();
    task.type = type;
    task.number = tasks.size();
    task.duration = duration;
    tasks.add(task);
    return task;
  }

  /** A new attempt of the ApplicationMaster keeps only the tasks that are done. */
  void begin() {
    running.clear();
    Stream.concat(maps.stream(), reduces.stream()).filter(task -> !task.isDone).forEach(task -> retry(task, false));
  }

  List<ContainerRequestEvent> takeRequests() {
    toRequest.sort(Comparator.comparing((Task task) -> task.type).thenComparing(task -> task.number));
    List<ContainerRequestEvent> requests = toRequest.stream().map(this::request).toList();
    toRequest.clear();
    return requests;
  }

  private ContainerRequestEvent request(Task task) {
    TaskAttemptId attempt =
        MRBuilderUtils.newTaskAttemptId(MRBuilderUtils.newTaskId(id, task.number, task.type), task.attempts++);
    boolean isMap = task.type == TaskType.MAP;
    Resource size = Resource.newInstance(
        conf.getMemoryRequired(org.apache.hadoop.mapreduce.TaskType.valueOf(task.type.name())),
        conf.getInt(isMap ? MRJobConfig.MAP_CPU_VCORES : MRJobConfig.REDUCE_CPU_VCORES, 1));
    String[] racks = Stream.of(task.hosts).map(input::rack).distinct().toArray(String[]::new);
    return task.isRerun
        ? ContainerRequestEvent.createContainerRequestEventForFailedContainer(attempt, size)
        : new ContainerRequestEvent(attempt, size, task.hosts, racks);
  }

  /** A real task tells its ApplicationMaster itself, so the job knows before the allocator does. */
  void noteIfSucceeded(ContainerStatus status) {
    if (status.getExitStatus() == ContainerExitStatus.SUCCESS) {
      running.values().forEach(task -> task.isDone |= task.container.getId().equals(status.getContainerId()));
      running.values().removeIf(task -> task.isDone);
    }
  }

  void handle(Event<?> event) {
    if (event instanceof TaskAttemptContainerAssignedEvent assigned) {
      launch(assigned.getTaskAttemptID(), assigned.getContainer());
    } else if (event instanceof TaskAttemptKillEvent kill) {
      if (kill.getMessage().equals(RMContainerAllocator.RAMPDOWN_DIAGNOSTIC)) {
        reached.add("reducer preemption");
      }
      kill(kill.getTaskAttemptID(), kill.getRescheduleAttempt());
    } else if (event.getType() == TaskAttemptEventType.TA_KILL
        || event.getType() == TaskAttemptEventType.TA_CONTAINER_COMPLETED) {
      kill(((TaskAttemptEvent) event).getTaskAttemptID(), false);
    } else if (event instanceof JobUpdatedNodesEvent update) {
      update.getUpdatedNodes().stream()
          .filter(node -> node.getNodeState().isUnusable())
          .map(NodeReport::getNodeId)
          .forEach(this::rerunMapsOf);
    } else if (event.getType() == JobEventType.JOB_KILL) {
      reached.add("task too large");
      isKilled = true;
    }
  }

  private void launch(TaskAttemptId attempt, Container container) {
    Task task = (attempt.getTaskId().getTaskType() == TaskType.MAP ? maps : reduces).get(attempt.getTaskId().getId());
    task.container = container;
    task.waitsForMaps = task.type == TaskType.REDUCE;
    running.put(attempt, task);
    progress.put(attempt, 1f / (1 + progress.size()));
    node(task).runUntil(container.getId(), task.waitsForMaps ? Long.MAX_VALUE : agenda.now() + task.duration);
  }

  private void kill(TaskAttemptId attempt, boolean isRerun) {
    Task task = running.remove(attempt);
    if (task != null) {
      node(task).kill(task.container.getId());
      retry(task, isRerun);
    }
  }

  /** As JobImpl#actOnUnusableNode. */
  private void rerunMapsOf(NodeId node) {
    for (Task map : maps) {
      if (map.isDone && map.container.getNodeId().equals(node) && done(reduces) < reduces.size()) {
        reached.add("lost map output");
        map.isDone = false;
        retry(map, true);
      }
    }
  }

  private void retry(Task task, boolean isRerun) {
    task.isRerun = isRerun;
    toRequest.add(task);
  }

  /** Lets the reducers go on if the maps are done, and kills the newest tasks if the scenario says so. */
  void afterHeartbeat(int toKill) {
    boolean areMapsDone = done(maps) == maps.size();
    for (Task task : running.values()) {
      if (task.waitsForMaps && areMapsDone) {
        task.waitsForMaps = false;
        node(task).runUntil(task.container.getId(), agenda.now() + task.duration);
      }
    }
    List<TaskAttemptId> started = List.copyOf(running.keySet());
    started.subList(Math.max(0, started.size() - toKill), started.size()).forEach(attempt -> kill(attempt, false));
  }

  FinalApplicationStatus outcome() {
    List<Task> last = reduces.isEmpty() ? maps : reduces;
    if (isKilled) {
      return FinalApplicationStatus.KILLED;
    }
    return done(last) == last.size() ? FinalApplicationStatus.SUCCEEDED : FinalApplicationStatus.UNDEFINED;
  }

  /** The few methods of a job that the allocator calls. */
  Job view() {
    Object task = stub(org.apache.hadoop.mapreduce.v2.app.job.Task.class, (getAttempt, attempt) ->
        stub(TaskAttempt.class, (getProgress, none) -> progress.get(attempt[0])));
    return stub(Job.class, (method, args) -> switch (method) {
      case "getID" -> id;
      case "getTotalMaps" -> maps.size();
      case "getTotalReduces" -> reduces.size();
      case "getCompletedMaps" -> done(maps);
      case "getCompletedReduces" -> done(reduces);
      case "getTask" -> task;
      case "getProgress" -> 0f;
      case "setQueueName", "setJobPriority" -> null;
      default -> throw new UnsupportedOperationException(method);
    });
  }

  private static <T> T stub(Class<T> type, BiFunction<String, Object[], Object> answer) {
    return type.cast(Proxy.newProxyInstance(
        type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> answer.apply(method.getName(), args)));
  }

  private Node node(Task task) {
    return cluster.node(task.container.getNodeId().getHost());
  }

  private static int done(List<Task> tasks) {
    return (int) tasks.stream().filter(task -> task.isDone).count();
  }
}
