from gaviz.cli import main

main()
