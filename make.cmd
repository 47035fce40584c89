@echo off
rem The Makefile's main targets, for Windows. Each makes the environment that it needs.
setlocal
cd /d "%~dp0"
set "python=.venv\Scripts\python.exe"
set "extra="
if "%~1"=="run" set "extra=run"
if "%~1"=="test" set "extra=dev"
if "%~1"=="app" set "extra=app"
if "%~1"=="test-app" set "extra=app,dev"
if "%extra%"=="" goto usage

if exist %python% goto install
set "new_enough=import sys; sys.exit(sys.version_info < (3, 11))"
set "found=py -3"
%found% -c "%new_enough%" >nul 2>nul
if "%errorlevel%"=="0" goto create
set "found=python"
%found% -c "%new_enough%" >nul 2>nul
if "%errorlevel%"=="0" goto create
echo qtgames needs Python 3.11 or later, from python.org or the Microsoft Store. 1>&2
exit /b 1

:create
%found% -m venv .venv
if errorlevel 1 exit /b 1

:install
set "stamp=.venv\.has-%extra:,=-%"
%python% -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" pyproject.toml %stamp% 2>nul
if not errorlevel 1 goto %~1
set "project=.[%extra%]"
if "%extra%"=="run" set "project=."
%python% -m pip install --quiet --editable "%project%"
if errorlevel 1 exit /b 1
copy /y pyproject.toml %stamp% >nul
goto %~1

:run
%python% -m qtgames %ARGS%
exit /b %errorlevel%

:test
%python% -m pytest -n auto %ARGS%
exit /b %errorlevel%

:app
%python% packaging\build_app.py
exit /b %errorlevel%

:test-app
%python% packaging\build_app.py
if errorlevel 1 exit /b 1
%python% -m pytest tests\packaging --bundle
exit /b %errorlevel%

:usage
echo Give one of: run, test, app, test-app. 1>&2
exit /b 2
