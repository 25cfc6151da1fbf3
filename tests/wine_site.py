"""The sitecustomize of Windows Python, which makes the user's folders follow the environment.

Windows takes them from the registry, so a test could not give its programs a home of their own.
"""

import os

import appdirs

_VARIABLES = {"CSIDL_APPDATA": "APPDATA", "CSIDL_LOCAL_APPDATA": "LOCALAPPDATA"}

appdirs._get_win_folder = lambda folder: os.environ[_VARIABLES[folder]]
appdirs.follows_environment = True
