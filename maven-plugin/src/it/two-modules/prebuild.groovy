dev.classvault.maven.BuiltProject.makeKeys(basedir)
