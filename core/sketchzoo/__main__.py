import sys

from sketchzoo.cli import main

sys.exit(main())
