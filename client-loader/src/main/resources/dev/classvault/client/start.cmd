@echo off
rem Starts @APP@. JAVA_HOME chooses the Java, and JAVA_OPTS adds JVM options.
setlocal
set "CV_JAVA=java"
if defined JAVA_HOME set "CV_JAVA=%JAVA_HOME%\bin\java"
set "CV_ENTRY=@ENTRY@"
if defined CV_ENTRY set "CV_ENTRY=-Dclassvault.entry=%CV_ENTRY%"
"%CV_JAVA%" %JAVA_OPTS% %CV_ENTRY% -jar "%~dp0@APP@.jar" %*
exit /b %ERRORLEVEL%
