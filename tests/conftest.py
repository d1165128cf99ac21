import hypothesis

# Timing belongs in bench/, and a failure must repeat when the test is run again.
hypothesis.settings.register_profile(
    "fricelle", deadline=None, derandomize=True, suppress_health_check=["too_slow"]
)
hypothesis.settings.load_profile("fricelle")
