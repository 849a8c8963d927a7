/** The embedding API. What only a launcher needs is optional: that runs on the class path. */
module dev.classvault.client {
  requires java.logging;
  requires static java.instrument;
  requires static jdk.management;

  exports dev.classvault.client;

  provides java.net.spi.URLStreamHandlerProvider with
      dev.classvault.client.view.SchemeProvider;
  provides java.nio.file.spi.FileSystemProvider with
      dev.classvault.client.view.nio.RootFileSystemProvider;
}
