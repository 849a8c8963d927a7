@echo off
rem Runs classvault from a distribution, or from a checkout, which it first builds if it has no jar.
setlocal
set "CLASSVAULT_JAVA=java"
if defined JAVA_HOME set "CLASSVAULT_JAVA=%JAVA_HOME%\bin\java"
set "CLASSVAULT_JAR=%~dp0..\lib\classvault.jar"
if not exist "%~dp0..\cli\pom.xml" goto run
set "CLASSVAULT_JAR=%~dp0..\cli\target\classvault.jar"
if exist "%CLASSVAULT_JAR%" goto run
call mvn -B -q -f "%~dp0..\pom.xml" -Dquick -Dmaven.test.skip=true -Dassembly.skipAssembly=true -pl cli -am package 1>&2 <nul
if errorlevel 1 exit /b 78
:run
set CLASSVAULT_OPTIONS=
if "%~1"=="pack" set CLASSVAULT_OPTIONS="@%~dp0pack.options"
"%CLASSVAULT_JAVA%" %CLASSVAULT_OPTIONS% %CLASSVAULT_JAVA_OPTS% -jar "%CLASSVAULT_JAR%" %*
exit /b %errorlevel%
