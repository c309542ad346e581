models:
  - name: review_queue_ranking
    description: >
      Each day's cards, most suspicious first, with a row for each of their transactions that day.
      It covers logged rows and the training rows that are unlabelled or were not fitted on, and
      leaves out cards already confirmed, transactions with a verdict, and those that a rule allowed.
    columns:
      - name: day
        description: A date in UTC or, if the input holds no dates, the day's number.
      - name: place
        description: The card's place in its day, from 1. A transaction without a card has its own.
      - name: card
        description: The card, as text.
      - name: card_score
        description: The card's highest score on that day.
      - name: transaction_id
        description: What feedback names the transaction by.
      - name: time
        description: Its timestamp, or its seconds.
      - name: amount
        description: Its amount.
      - name: merchant
        description: Its merchant, as text.
      - name: score
        description: Higher is more suspicious.
      - name: decision
        description: One of allow, review and block.
      - name: rule
        description: The rule that decided; null where the model did.
