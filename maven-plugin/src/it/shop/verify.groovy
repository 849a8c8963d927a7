import dev.classvault.maven.BuiltProject

def shop = new BuiltProject(basedir, 'shop')
assert shop.roots(false) == ['shop.jar', 'classes', 'jquery-3.7.1.jar']
assert shop.roots(true).count { it.startsWith('hibernate-core') } == 1
assert shop.run('target/launcher', ['--server.port=0']).contains('Initialized JPA EntityManagerFactory')
