import dev.classvault.tool.Publisher
import dev.classvault.tool.PublisherSettings

def store = "s3://$bucket/plugin-${UUID.randomUUID()}".toString()
def aws = [
  'aws.disableEc2Metadata': 'true',
  'aws.endpointUrlS3': endpoint,
  'aws.accessKeyId': accessKey,
  'aws.secretAccessKey': secretKey]
System.properties.putAll(aws)
new File(basedir, 'test.properties').withWriter {
  ((aws + ['classvault.store': store]) as Properties).store(it, null)
}

context.settings = PublisherSettings.at(basedir.toPath().resolve('home')).withStore(store)
new Publisher(context.settings).withCloseable { it.init([], false) }
true
