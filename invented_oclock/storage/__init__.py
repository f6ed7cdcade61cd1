"""What oclock keeps on disk: suite files, run files and files of replies."""
