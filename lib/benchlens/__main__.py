from benchlens.cli import main

main()
