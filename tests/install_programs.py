"""Installs the browser that tests the pages and the word processor that checks DOCX output, if missing."""

import os
import shutil
import subprocess
import sys

DEBIAN_PACKAGES = {"chromium": "chromium", "soffice": "libreoffice-writer-nogui"}


def main():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for program, package in DEBIAN_PACKAGES.items():
        if not shutil.which(program) and is_root and shutil.which("apt-get"):
            print(f"Installing {package}", file=sys.stderr)
            for arguments in (["update"], ["install", "--yes", "--no-install-recommends", package]):
                environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
                subprocess.run(
                    ["apt-get", "-qq", *arguments], env=environment, stdout=subprocess.DEVNULL, check=False
                )
    if not shutil.which("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not shutil.which("soffice"):
        print("LibreOffice takes root to install. Without it, its test fails in CI and is skipped elsewhere.")


if __name__ == "__main__":
    main()
