select * from {{ source("bank", "payments") }}
