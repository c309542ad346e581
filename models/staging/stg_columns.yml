models:
  - name: stg_columns
    description: One row for each column of the source, with how it is understood.
    columns: &columns
      - name: position
        description: Its place in the source, from 1.
      - name: name
        description: Its name in the source.
      - name: type
        description: integer, number, boolean, timestamp, text or other.
      - name: role
        description: id, time, amount, label, card, merchant, currency, split_column, ignored or null.
      - name: use
        description: number or category, if it is a feature; key, if features are only made from it.
      - name: left_out
        description: Why no feature is made from it.
      - name: staged_name
        description: Its name in transactions.
      - name: is_kept
        description: The setting keep names it.
      - name: holds_dates
        description: It holds dates, not seconds.
      - name: minimum
        description: Its least value, if it is a quantity or a time in numbers.
      - name: part
        description: Its place in a role of several columns, from 1.
      - name: time_unit
        description: How its values spell a time, such as milliseconds, yyyymmdd or clock.
      - name: is_mixed
        description: It is the currency, and holds more than one.
      - name: date_order
        description: The order of day, month and year that the source's file was read by.
      - name: decimal_mark
        description: The decimal mark that it was read by.
      - name: label_values
        description: The label's values as JSON, where the setting fraud_value says which is fraud.
      - name: describes_card
        description: Hardly any card has two values of it, as with the holder's town.
      - name: entities
        description: The names of the entities whose key it is, or is a part of, as JSON.
      - name: placeholders
        description: The values that so many rows share that they can't be a key, as JSON.
      - name: holds
        description: email or address, if it holds emails or IP addresses.
      - name: coordinate
        description: latitude or longitude.
      - name: width
        description: The length of its codes, if zeros in front fill them up to one.
      - name: place
        description: The number of the coordinate's place; 1 is where the transaction took place.
      - name: remote_values
        description: Its values that say that the card was not present, as JSON.

  - name: input_columns
    description: The same for the last source that passed the gate, so it describes transactions.
    columns: *columns
