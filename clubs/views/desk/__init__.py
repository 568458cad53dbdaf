"""The pages under /c/SLUG/manage/."""
