import dev.classvault.maven.BuiltProject

def names = { roots -> roots.collect { it.replaceFirst(/-\d.*/, '') } }

def byDefault = new BuiltProject(basedir, 'app')
assert byDefault.channels() == ['snapshot']
assert byDefault.roots(true) == []
assert names(byDefault.roots(false)) == ['app', 'rules', 'slf4j-api', 'picocli']

def prices = new BuiltProject(basedir, 'prices')
assert prices.roots(false) == ['app-1.0-SNAPSHOT.jar', 'rules-1.0-SNAPSHOT.jar']
assert names(prices.roots(true)) == ['slf4j-api', 'picocli']
assert new File(basedir, 'build.log').text.contains('coffee costs 3')
assert prices.run('app/target/launcher', ['tea']) == 'tea costs 3\n'

def chosen = new BuiltProject(basedir, 'chosen')
assert names(chosen.roots(false)) == ['app', 'rules', 'slf4j-api']
assert names(chosen.roots(true)) == ['picocli']
assert chosen.channels() == ['stable']

assert names(new BuiltProject(basedir, 'suite').roots(true)) == ['picocli']
assert new File(basedir, 'app/target/launcher/quote').canExecute()
assert new File(basedir, 'build.log').text.contains('format 2 (--class-path, --entry, --module)')

def shaded = new BuiltProject(basedir, 'shaded')
assert shaded.roots(false) == ['app-1.0-SNAPSHOT-all.jar']
assert shaded.roots(true) == []
assert shaded.run('app/target/launcher', ['tea']) == 'tea costs 4\n'
