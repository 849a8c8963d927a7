package dev.classvault.common.failure;

/**
 * An error that a user can act on: one sentence of cause and one of remedy. Code tells failures
 * apart by their type; the exit code is only for the process to end with.
 */
public abstract sealed class Failure extends RuntimeException {
  public static final int USAGE = 2;
  public static final int BAD_DATA = 65;
  public static final int UNREACHABLE = 69;
  public static final int REFUSED = 77;
  public static final int SET_UP = 78;

  private static final long serialVersionUID = 1;

  private final int exitCode;
  private final String problem;
  private final String remedy;

  /**
   * Both sentences end in a full stop; the problem follows "classvault: " and starts lower-case.
   */
  private Failure(int exitCode, String problem, String remedy) {
    super(Text.printable(problem) + "\n" + Text.printable(remedy));
    this.exitCode = exitCode;
    this.problem = problem;
    this.remedy = remedy;
  }

  public static Failure usage(String problem, String remedy) {
    return new Usage(problem, remedy);
  }

  public static Failure badData(String problem, String remedy) {
    return new BadData(problem, remedy);
  }

  /** Bad data in something that the publisher made. */
  public static Failure altered(String problem) {
    return badData(problem, "The publisher can find the damage with `classvault verify`.");
  }

  public static Failure unreachable(String problem, String remedy) {
    return new Unreachable(problem, remedy);
  }

  public static Failure refused(String problem, String remedy) {
    return new Refused(problem, remedy);
  }

  public static Failure setUp(String problem, String remedy) {
    return new SetUp(problem, remedy);
  }

  public int exitCode() {
    return exitCode;
  }

  public String problem() {
    return problem;
  }

  public String remedy() {
    return remedy;
  }

  /** The two lines to print on stderr. */
  public String report() {
    return "classvault: " + getMessage();
  }

  /** The same kind of failure with the same remedy, for a caller that knows more of the cause. */
  public abstract Failure withProblem(String problem);

  /** The command was given wrongly. */
  public static final class Usage extends Failure {
    private static final long serialVersionUID = 1;

    private Usage(String problem, String remedy) {
      super(USAGE, problem, remedy);
    }

    @Override
    public Failure withProblem(String problem) {
      return new Usage(problem, remedy());
    }
  }

  /** Data is damaged, altered or stale. */
  public static final class BadData extends Failure {
    private static final long serialVersionUID = 1;

    private BadData(String problem, String remedy) {
      super(BAD_DATA, problem, remedy);
    }

    @Override
    public Failure withProblem(String problem) {
      return new BadData(problem, remedy());
    }
  }

  /** A server or a store gave no answer, which may pass. */
  public static final class Unreachable extends Failure {
    private static final long serialVersionUID = 1;

    private Unreachable(String problem, String remedy) {
      super(UNREACHABLE, problem, remedy);
    }

    @Override
    public Failure withProblem(String problem) {
      return new Unreachable(problem, remedy());
    }
  }

  /** The license does not allow it. */
  public static final class Refused extends Failure {
    private static final long serialVersionUID = 1;

    private Refused(String problem, String remedy) {
      super(REFUSED, problem, remedy);
    }

    @Override
    public Failure withProblem(String problem) {
      return new Refused(problem, remedy());
    }
  }

  /** The machine or its configuration cannot be used as it is. */
  public static final class SetUp extends Failure {
    private static final long serialVersionUID = 1;

    private SetUp(String problem, String remedy) {
      super(SET_UP, problem, remedy);
    }

    @Override
    public Failure withProblem(String problem) {
      return new SetUp(problem, remedy());
    }
  }
}
