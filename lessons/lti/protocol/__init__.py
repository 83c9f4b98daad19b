"""Everything that is signed, verified or sent to an LMS.

Only this package needs the `lti` extra. It is imported where it is first used, so a site that never meets an LMS
never holds its libraries in memory.
"""
