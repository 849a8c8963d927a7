<kmodule xmlns="http://www.drools.org/xsd/kmodule"/>
