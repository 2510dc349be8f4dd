@echo off
rem Starts Penstock. Jars in drivers\ and on PENSTOCK_CLASSPATH are added; JAVA_OPTS goes to the JVM.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "JARS=%~dp0..\lib\*;%~dp0..\drivers\*"
if defined PENSTOCK_CLASSPATH set "JARS=%JARS%;%PENSTOCK_CLASSPATH%"
"%JAVA%" %JAVA_OPTS% -cp "%JARS%" dev.penstock.cli.Main %*
