id: modclass_log_sink
label: Signal Log
category: '[Modulation Classifier]'

parameters:
- id: path
  label: File
  dtype: file_save
  default: signals.jsonl
- id: interim
  label: Interim Records
  dtype: bool
  default: 'False'
  options: ['False', 'True']
  option_labels: ['No', 'Yes']

inputs:
- domain: message
  id: results
  optional: false

asserts:
- ${ path.lower().endswith(('.jsonl', '.json', '.csv', '.sigmf-meta')) }

templates:
  imports: from gnuradio import modclass
  make: modclass.log_sink(${path}, ${interim})
  callbacks:
  - set_path(${path})
  - set_interim(${interim})

documentation: |
  Adds results to a file, after what it already holds. The name sets the format: .jsonl, .csv, or
  .sigmf-meta for annotations of the .sigmf-data that a File Sink saves beside it.
  A file that is not a log is refused. Several monitors may feed one log.

file_format: 1
