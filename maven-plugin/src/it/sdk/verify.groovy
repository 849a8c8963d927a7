import dev.classvault.maven.BuiltProject

assert new File(basedir, 'build.log').text.contains('Tests run: 1, Failures: 0, Errors: 0, Skipped: 0')
assert new BuiltProject(basedir, 'sdk').roots(false) == ['sdk-1.0.jar']
assert new BuiltProject(basedir, 'sdk').channels() == ['stable']
