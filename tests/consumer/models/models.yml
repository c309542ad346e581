models:
  - name: cleaned
    versions: [{v: 1}, {v: 2}]

  - name: total_z_parameters
    description: The mean and standard deviation of each feature.
    config:
      persist_docs: {relation: true}
      pre_hook: create schema if not exists main_audit
      post_hook: create or replace table main_audit.fits as select count(*) as features from {{ this }}
