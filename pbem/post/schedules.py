"""What keeps the referee running. A scheduler has its own PATH and home, so every path is given in full."""

import plistlib
import shlex
import subprocess
import sys
from html import escape
from pathlib import Path

_STAYING = ["--every", "5m"]
_SYSTEMD = """\
To answer mail within seconds, run the referee as a service. Write ~/.config/systemd/user/pbem.service:

[Service]
ExecStart={command}
Restart=always
RestartSec=30
[Install]
WantedBy=default.target

Then start it, and have it run while you are logged out:

systemctl --user enable --now pbem.service
loginctl enable-linger"""
_LAUNCHD = """\
To answer mail within seconds, run the referee as a service. Write ~/Library/LaunchAgents/pbem.plist:

{agent}
Then start it. It runs while you are logged in:

launchctl bootstrap gui/$(id -u) ~/Library/LaunchAgents/pbem.plist"""
# Only a task that is given as XML can run on battery. Its trigger starts the referee again if it has stopped.
_TASK = """\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT5M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
  </Settings>
  <Actions>
    <Exec><Command>{program}</Command><Arguments>{arguments}</Arguments></Exec>
  </Actions>
</Task>
"""


def _cron(words: list[str], _config: Path) -> str:
    # To cron a bare percent sign ends the command, even between quotes. It takes the backslash away.
    line = shlex.join([sys.executable, *words]).replace("%", "\\%")
    return f"With no service, this line in `crontab -e` makes a pass every five minutes:\n\n*/5 * * * * {line}"


def _systemd(words: list[str], _config: Path) -> str:
    command = shlex.join(word.replace("\\", "\\\\") for word in [sys.executable, *words, *_STAYING])
    return _SYSTEMD.format(command=command.replace("%", "%%").replace("$", "$$"))


def _launchd(words: list[str], config: Path) -> str:
    agent = {"Label": "pbem", "ProgramArguments": [sys.executable, *words, *_STAYING], "KeepAlive": True}
    agent["StandardErrorPath"] = str(config.with_suffix(".log"))
    return _LAUNCHD.format(agent=plistlib.dumps(agent).decode())


def _windows(words: list[str], config: Path) -> str:
    windowless, file = Path(sys.executable).with_name("pythonw.exe"), config.with_name(f"{config.stem}-task.xml")
    program = str(windowless) if windowless.exists() else sys.executable
    arguments = subprocess.list2cmdline([*words, *_STAYING])
    file.write_text(_TASK.format(program=escape(program), arguments=escape(arguments)), encoding="utf-16")
    command = f'schtasks /create /f /tn pbem /xml "{file}"'
    return f"To keep the referee running while you are logged in, run this once:\n\n{command}"


SCHEDULERS = {"cron": _cron, "systemd": _systemd, "launchd": _launchd, "windows": _windows}
_USUAL = {"win32": ["windows"], "darwin": ["launchd", "cron"], "linux": ["systemd", "cron"]}


def instructions(scheduler: str | None, games: Path, config: Path) -> str:
    """Given no scheduler, for those that this system has. Windows' task is written beside the configuration."""
    words = ["-m", "pbem", "run", str(games.absolute()), "--config", str(config.absolute())]
    names = [scheduler] if scheduler else _USUAL.get(sys.platform, ["cron"])
    return "\n\n".join(SCHEDULERS[name](words, config) for name in names)
