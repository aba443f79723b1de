"""Long checks against real server processes: `python3 run.py soak [NAME]`. The tests run them briefly."""
