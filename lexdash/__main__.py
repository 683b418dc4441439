from lexdash.cli import main

main()
