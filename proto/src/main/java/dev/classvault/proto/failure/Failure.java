package dev.classvault.proto.failure;

/** Something that a user can act on: one sentence of cause, one of remedy, and an exit code. */
public final class Failure extends RuntimeException {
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
  public Failure(int exitCode, String problem, String remedy) {
    super(Text.printable(problem) + "\n" + Text.printable(remedy));
    this.exitCode = exitCode;
    this.problem = problem;
    this.remedy = remedy;
  }

  public static Failure usage(String problem, String remedy) {
    return new Failure(USAGE, problem, remedy);
  }

  public static Failure badData(String problem, String remedy) {
    return new Failure(BAD_DATA, problem, remedy);
  }

  /** Bad data in something that the publisher made. */
  public static Failure altered(String problem) {
    return badData(problem, "The publisher can find the damage with `classvault verify`.");
  }

  public static Failure unreachable(String problem, String remedy) {
    return new Failure(UNREACHABLE, problem, remedy);
  }

  public static Failure refused(String problem, String remedy) {
    return new Failure(REFUSED, problem, remedy);
  }

  public static Failure setUp(String problem, String remedy) {
    return new Failure(SET_UP, problem, remedy);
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
}
