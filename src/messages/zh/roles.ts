const ROLES = new Map(
  Object.entries({
    text: '文本',
    button: '按钮',
    link: '链接',
    heading: '标题',
    textbox: '文本框',
    searchbox: '搜索框',
    checkbox: '复选框',
    radio: '单选按钮',
    combobox: '下拉框',
    option: '选项',
    dialog: '对话框',
    tab: '标签页',
    menuitem: '菜单项',
    row: '表格行',
    cell: '单元格',
    table: '表格',
    list: '列表',
    label: '标签',
    img: '图片',
  }),
);

/** An ARIA role or a tag. A rare one stays as it is. */
export const roleName = (role: string): string => ROLES.get(role) ?? role;
