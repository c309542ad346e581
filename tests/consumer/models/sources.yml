sources:
  - name: bank
    schema: main
    tables:
      - name: payments
      - name: payments_today
