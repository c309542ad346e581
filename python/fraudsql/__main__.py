from fraudsql.cli import main

raise SystemExit(main())
