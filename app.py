from gaviz.ui.app import main

main()
