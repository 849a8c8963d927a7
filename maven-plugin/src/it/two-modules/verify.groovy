import dev.classvault.maven.BuiltProject

def byDefault = new BuiltProject(basedir, 'app')
assert byDefault.roots(true) == []
assert byDefault.roots(false).collect { it.replaceFirst(/-\d.*/, '') } == ['app', 'rules', 'slf4j-api']

def prices = new BuiltProject(basedir, 'prices')
assert prices.roots(false) == ['app-1.0.jar', 'rules-1.0.jar']
assert prices.roots(true).size() == 1
assert new File(basedir, 'build.log').text.contains('coffee costs 3')
assert prices.run('app/target/launcher', ['tea']) == 'tea costs 3\n'
