/** The embedding API. What only a launcher needs is optional: that runs on the class path. */
module dev.classvault.client {
  requires java.logging;
  requires static java.instrument;
  requires static jdk.management;

  exports dev.classvault.client;
}
